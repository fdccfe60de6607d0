<?xml version="1.0" encoding="utf-8"?>
<!-- The hunter's way of fighting, as a state machine. Each event is a perception. -->
<FSM_Machine>
  <FSMtype Probabilistic="NO">CLASSIC</FSMtype>
  <FSMid>sentry</FSMid>
  <Fsm>
    <States>
      <State Initial="YES">
        <S_Name>move</S_Name>
        <S_Action>Approach</S_Action>
      </State>
      <State Initial="NO">
        <S_Name>shoot</S_Name>
        <S_Action>Shoot</S_Action>
      </State>
      <State Initial="NO">
        <S_Name>back off</S_Name>
        <S_Action>BackOff</S_Action>
      </State>
    </States>
    <Transitions>
      <Transition>
        <T_Name>move to shoot</T_Name>
        <T_Origin>move</T_Origin>
        <T_Destination>shoot</T_Destination>
        <Events><Event><ID>InRange</ID><Type>BASIC</Type></Event></Events>
      </Transition>
      <Transition>
        <T_Name>move to back off</T_Name>
        <T_Origin>move</T_Origin>
        <T_Destination>back off</T_Destination>
        <Events><Event><ID>TooClose</ID><Type>BASIC</Type></Event></Events>
      </Transition>
      <Transition>
        <T_Name>shoot to move</T_Name>
        <T_Origin>shoot</T_Origin>
        <T_Destination>move</T_Destination>
        <Events><Event><ID>TooFar</ID><Type>BASIC</Type></Event></Events>
      </Transition>
      <Transition>
        <T_Name>shoot to back off</T_Name>
        <T_Origin>shoot</T_Origin>
        <T_Destination>back off</T_Destination>
        <Events><Event><ID>TooClose</ID><Type>BASIC</Type></Event></Events>
      </Transition>
      <Transition>
        <T_Name>back off to move</T_Name>
        <T_Origin>back off</T_Origin>
        <T_Destination>move</T_Destination>
        <Events><Event><ID>TooFar</ID><Type>BASIC</Type></Event></Events>
      </Transition>
      <Transition>
        <T_Name>back off to shoot</T_Name>
        <T_Origin>back off</T_Origin>
        <T_Destination>shoot</T_Destination>
        <Events><Event><ID>InRange</ID><Type>BASIC</Type></Event></Events>
      </Transition>
    </Transitions>
  </Fsm>
</FSM_Machine>
