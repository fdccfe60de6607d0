<?xml version="1.0" encoding="utf-8"?>
<!-- Closes in, then circles the player and shoots at where they are heading. -->
<BT>
  <BTid>flanker</BTid>
  <Bt>
    <Trees>
      <Tree Root="YES">
        <Name>Root</Name>
        <Child_Nodes>
          <CN>
            <CN_Type>node</CN_Type><CN_Name>fallback</CN_Name>
            <Child_Nodes>
              <CN>
                <CN_Type>node</CN_Type><CN_Name>while not InSight(220.0)</CN_Name>
                <Child_Nodes>
                  <CN><CN_Type>node</CN_Type><CN_Name>Approach</CN_Name></CN>
                </Child_Nodes>
              </CN>
              <CN>
                <CN_Type>node</CN_Type><CN_Name>while InSight(300.0)</CN_Name>
                <Child_Nodes>
                  <CN><CN_Type>tree</CN_Type><CN_Name>Strafe</CN_Name></CN>
                </Child_Nodes>
              </CN>
            </Child_Nodes>
          </CN>
        </Child_Nodes>
      </Tree>
      <Tree Root="NO">
        <Name>Strafe</Name>
        <Child_Nodes>
          <CN>
            <CN_Type>node</CN_Type><CN_Name>parallel</CN_Name>
            <Child_Nodes>
              <CN><CN_Type>node</CN_Type><CN_Name>Circle</CN_Name></CN>
              <CN><CN_Type>node</CN_Type><CN_Name>repeat sequence AimAhead Fire Wait(1.4)</CN_Name></CN>
            </Child_Nodes>
          </CN>
        </Child_Nodes>
      </Tree>
    </Trees>
  </Bt>
</BT>
